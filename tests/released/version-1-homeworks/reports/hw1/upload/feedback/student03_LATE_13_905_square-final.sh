square() { echo $(($1 + $1)); }

# Feedback on Week 1
# 32 of 50 points
# The deadline was 2026-09-21 23:59. The course site marks your work as late. The judged score of 80 loses 20%.
# Double it: Runtime Error, 100 / 100
# Square it: Wrong Answer, 50 / 100
#
# This file: Wrong Answer on sample/1
# Note: square-final.sh was built under the name square.sh.
# sample/1: Wrong Answer (1.6 ms, 1612 KiB)
# line 1: expected "9", got "6"
# input:
# | 3
# expected 1 | 9
#      got 1 | 6
