-- The smallest failing input of a submission. The id is the submission's.
CREATE TABLE run_shrunk (
  id BIGINT PRIMARY KEY,
  file VARCHAR NOT NULL, -- the test that it was shrunk from
  verdict VARCHAR NOT NULL,
  message VARCHAR NOT NULL,
  input VARBINARY, -- null, as is the answer, where there is none to keep
  answer VARBINARY,
  actual VARCHAR NOT NULL,
  remark VARCHAR NOT NULL,
  cached BOOLEAN NOT NULL,
  cache_key VARCHAR -- null if it is not to be reused
);
CREATE INDEX run_shrunk_key ON run_shrunk (cache_key);

UPDATE assay_schema SET version = 4;
