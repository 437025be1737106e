-- By this, a mark by hand knows the work that it is for.
ALTER TABLE attempts ADD COLUMN source_hash TEXT NOT NULL DEFAULT '';
UPDATE attempts SET source_hash = coalesce(
    (SELECT json ->> '$.results[0].source_hash' FROM results WHERE attempt = number AND NOT samples_only), '');

-- The files that a marker has seen, so that a later one can be shown what has changed.
CREATE TABLE marked_files (
    work TEXT NOT NULL,
    place INTEGER NOT NULL,
    problem TEXT,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (work, place)
) STRICT;
