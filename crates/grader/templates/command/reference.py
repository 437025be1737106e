import sys


def main(args: list[str]) -> int:
    if len(args) not in (2, 3):
        print("expected WORD FILE [OUTPUT]", file=sys.stderr)
        return 2
    try:
        with open(args[1]) as file:
            found = [line for line in file if args[0] in line]
    except OSError:
        print(f"cannot open {args[1]}", file=sys.stderr)
        return 2
    if len(args) == 3:
        with open(args[2], "w") as output:
            output.writelines(found)
    else:
        sys.stdout.writelines(found)
    return 0 if found else 1


sys.exit(main(sys.argv[1:]))
