read n; echo $((n % 100 * 2))

# Feedback on Week 1
# 32 of 50 points
# The deadline was 2026-09-21 23:59.
# Double it: Wrong Answer, 40 / 100
# Square it: Accepted, 100 / 100
#
# This file: Wrong Answer on secret/large/1
# Points: small 40/40, large 0/60
# From your teacher: Mind the large numbers.
# secret/large/1: Wrong Answer
