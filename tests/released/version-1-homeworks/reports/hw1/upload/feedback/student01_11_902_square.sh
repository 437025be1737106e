square() { echo $(($1 * $1)); }

# Feedback on Week 1
# 32 of 50 points
# The deadline was 2026-09-21 23:59.
# Double it: Wrong Answer, 40 / 100
# Square it: Accepted, 100 / 100
#
# This file: Accepted
