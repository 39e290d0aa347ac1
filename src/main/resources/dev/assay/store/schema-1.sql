-- Spring Batch's own tables stand beside these.
CREATE TABLE assay_schema (version INT NOT NULL);
INSERT INTO assay_schema VALUES (1);

CREATE TABLE run (
  id INT PRIMARY KEY,
  status VARCHAR NOT NULL,
  started BIGINT NOT NULL, -- milliseconds since 1970
  graded BIGINT,
  compared_with INT,
  engine VARCHAR NOT NULL,
  settings VARCHAR NOT NULL, -- in the format of java.util.Properties
  plan VARCHAR NOT NULL, -- fingerprint of the problems, programs and limits
  announced BOOLEAN DEFAULT FALSE NOT NULL, -- nightly has reported on it
  tests BIGINT DEFAULT 0 NOT NULL,
  tests_passed BIGINT DEFAULT 0 NOT NULL,
  cases BIGINT DEFAULT 0 NOT NULL,
  cases_passed BIGINT DEFAULT 0 NOT NULL
);

-- At most one row.
CREATE TABLE baseline (run INT NOT NULL);

-- In the run_ tables below, id is run * 2^44 + number * 2^24, plus the task's number in run_task.
-- H2 keeps rows in the order of a BIGINT key, so these need no second index.
CREATE TABLE run_problem (
  id BIGINT PRIMARY KEY,
  name VARCHAR NOT NULL,
  time_limit_ms INT NOT NULL,
  time_origin VARCHAR NOT NULL,
  memory_mib INT NOT NULL,
  limits VARCHAR NOT NULL,
  minimize BOOLEAN NOT NULL
);

CREATE TABLE run_notice (
  id BIGINT PRIMARY KEY,
  level VARCHAR NOT NULL,
  problem VARCHAR NOT NULL,
  message VARCHAR NOT NULL
);

CREATE TABLE run_test (
  id BIGINT PRIMARY KEY,
  problem VARCHAR NOT NULL,
  file VARCHAR NOT NULL,
  secret BOOLEAN NOT NULL,
  fault VARCHAR NOT NULL,
  data VARCHAR NOT NULL,
  arguments VARCHAR NOT NULL,
  checker VARCHAR NOT NULL
);

CREATE TABLE run_submission (
  id BIGINT PRIMARY KEY,
  problem VARCHAR NOT NULL,
  name VARCHAR NOT NULL,
  role VARCHAR NOT NULL,
  contestant VARCHAR NOT NULL,
  contestant_id VARCHAR NOT NULL,
  late BOOLEAN NOT NULL,
  language VARCHAR NOT NULL,
  program VARCHAR NOT NULL,
  toolchain VARCHAR NOT NULL,
  verdict VARCHAR NOT NULL,
  score DOUBLE PRECISION,
  max_score DOUBLE PRECISION,
  tests INT NOT NULL,
  tests_passed INT NOT NULL,
  as_expected BOOLEAN,
  message VARCHAR NOT NULL
);

-- Ties a result to a run and to the job execution that stored it. Task 0 is the build, with test -1.
CREATE TABLE run_task (
  id BIGINT PRIMARY KEY,
  test INT NOT NULL,
  result BIGINT NOT NULL,
  cached BOOLEAN NOT NULL,
  job_execution BIGINT NOT NULL
);

-- Never changed once written, and shared by the runs that reuse it.
CREATE TABLE result (
  id BIGINT PRIMARY KEY,
  cache_key UUID, -- null if the result may not be reused
  verdict VARCHAR NOT NULL,
  cases BIGINT NOT NULL,
  passed BIGINT NOT NULL,
  cpu_ms BIGINT,
  wall_ms BIGINT,
  memory_kib BIGINT,
  close_to_limit BOOLEAN NOT NULL,
  points DOUBLE PRECISION,
  points_multiply BOOLEAN NOT NULL,
  message VARCHAR NOT NULL,
  worker VARCHAR NOT NULL,
  case_log VARBINARY -- null if it is in large_case_log
);
CREATE INDEX result_by_key ON result (cache_key);

CREATE TABLE large_case_log (result BIGINT PRIMARY KEY, case_log VARBINARY NOT NULL);
