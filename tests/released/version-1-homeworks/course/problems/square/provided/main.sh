. "${0%/*}/square.sh"; read n; square "$n"
