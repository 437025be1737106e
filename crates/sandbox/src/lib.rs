//! Runs one process under limits, without root, and says what happened.
