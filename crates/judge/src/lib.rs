//! Rookery's judge: languages, builds, comparison, verdicts, cache, verify and hack.
