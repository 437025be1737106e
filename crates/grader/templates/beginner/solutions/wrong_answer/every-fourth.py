year = int(input("Which year? "))
print(year, "has", 366 if year % 4 == 0 else 365, "days")
