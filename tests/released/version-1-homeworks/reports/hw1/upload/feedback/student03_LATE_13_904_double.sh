read n; [ $n -gt 1 ] || exit 3; echo $((n * 2))

# Feedback on Week 1
# 32 of 50 points
# The deadline was 2026-09-21 23:59. The course site marks your work as late. The judged score of 80 loses 20%.
# Double it: Runtime Error, 100 / 100
# Square it: Wrong Answer, 50 / 100
#
# This file: Runtime Error on sample/1
# It ends with a status other than 0; `main` must return 0.
# Points: small 40/40, large 60/60
# sample/1: Runtime Error (1.6 ms, 1604 KiB)
# exit status 3; a program must end with 0
# input:
# | 1
