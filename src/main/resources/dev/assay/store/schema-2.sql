-- Case logs now start with their version. Older ones stay as they are, and CaseLog reads both.
UPDATE assay_schema SET version = 2;
