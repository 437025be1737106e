"""Prints the right answer. Its prompts are no part of that."""

year = int(input("Year: "))
is_leap = year % 4 == 0 and year % 100 != 0 or year % 400 == 0
print(year, "has", 366 if is_leap else 365, "days")
