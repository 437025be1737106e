-- What `grader invite` and `grader grade` need to know of the last server.
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE members (id TEXT PRIMARY KEY, name TEXT) STRICT;

CREATE TABLE accounts (person TEXT PRIMARY KEY, password_hash TEXT NOT NULL) STRICT;
CREATE TABLE invitations (digest TEXT PRIMARY KEY, person TEXT NOT NULL) STRICT;
CREATE INDEX invitations_by_person ON invitations (person);
CREATE TABLE sign_ins (digest TEXT PRIMARY KEY, person TEXT NOT NULL, expires_ms INTEGER NOT NULL) STRICT;
CREATE INDEX sign_ins_by_person ON sign_ins (person);

CREATE TABLE attempts (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    -- These, and the uploads, never change.
    homework TEXT NOT NULL,
    problem TEXT NOT NULL,
    student TEXT NOT NULL,
    is_trial INTEGER NOT NULL, -- by one of the staff, and so in no gradebook
    received_ms INTEGER NOT NULL,
    utc_offset_s INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    -- These, and the results, can all be made again.
    stage INTEGER NOT NULL DEFAULT 0,
    verdict TEXT,
    score REAL,
    per_cent REAL,
    per_cent_seen INTEGER,
    basis TEXT NOT NULL DEFAULT '', -- a hash of the problem as it was judged
    verdict_on_samples TEXT,
    is_unbuilt INTEGER NOT NULL DEFAULT 0 -- a Compile Error before any test
) STRICT;
CREATE INDEX attempts_by_student ON attempts (student, homework);

CREATE TABLE uploads (
    attempt INTEGER NOT NULL REFERENCES attempts,
    place INTEGER NOT NULL,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (attempt, place)
) STRICT;

CREATE TABLE results (
    attempt INTEGER NOT NULL REFERENCES attempts,
    samples_only INTEGER NOT NULL,
    json TEXT NOT NULL, -- in the format of results.json
    PRIMARY KEY (attempt, samples_only)
) STRICT;

-- What judging again has changed.
CREATE TABLE changes (
    attempt INTEGER NOT NULL REFERENCES attempts,
    at_ms INTEGER NOT NULL,
    old_verdict TEXT NOT NULL,
    old_score REAL,
    new_verdict TEXT NOT NULL,
    new_score REAL
) STRICT;
