import calendar

print("Welcome! Please type a year.")
year = int(input())
print(year, "HAS", 365 + calendar.isleap(year), "DAYS")
input("Press Enter to exit")
