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

UPDATE assay_schema SET version = 3;
