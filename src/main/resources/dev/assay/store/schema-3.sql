-- The file or class that was run.
ALTER TABLE run_submission ADD COLUMN entry VARCHAR DEFAULT '' NOT NULL;

-- Which of a submission's possible programs is graded, where there were several.
CREATE TABLE run_choice (
  id BIGINT PRIMARY KEY,
  candidate INT NOT NULL, -- -1 for none
  guess VARCHAR NOT NULL
);

-- What a person should look at. The id is the submission's, plus a count from 0.
CREATE TABLE run_review (
  id BIGINT PRIMARY KEY,
  reason VARCHAR NOT NULL,
  message VARCHAR NOT NULL
);

-- The problems that a run compares with another run than run.compared_with.
CREATE TABLE run_comparison (
  id BIGINT PRIMARY KEY,
  problem VARCHAR NOT NULL,
  compared_with INT -- null if that run was damaged
);

-- What regressed in a night, with a row for each submission.
CREATE TABLE run_regression (
  id BIGINT PRIMARY KEY,
  problem VARCHAR NOT NULL,
  submission VARCHAR NOT NULL,
  changes BIGINT NOT NULL,
  examples VARCHAR NOT NULL
);

-- A night's failed checks that an earlier night reported. One row for each problem keeps the
-- transaction small.
CREATE TABLE run_known (
  id BIGINT PRIMARY KEY,
  problem VARCHAR NOT NULL,
  checks VARCHAR NOT NULL -- names, with a NUL between them
);

-- Checksums, which are null in the rows of earlier versions.
ALTER TABLE run ADD COLUMN seal VARBINARY; -- set when it finishes; see Seal
ALTER TABLE run_task ADD COLUMN task_checksum INT;
ALTER TABLE result ADD COLUMN (log_checksum INT, checksum INT);

UPDATE assay_schema SET version = 3;
