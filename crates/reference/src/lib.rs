//! Reference solutions, validators, generators and shrinkers for Rookery's problems.
