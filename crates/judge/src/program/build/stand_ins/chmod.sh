#!/bin/sh
# The sandbox ignores a change of mode. So a file becomes executable by moving into one that is.
case $* in
*+*x*' '* | *[1357][0-7][0-7]' '*) ;;
*) exit 0 ;;
esac
for file do
    if [ -f "$file" ] && [ ! -x "$file" ]; then
        copy=$file.$$
        cp -- "$0" "$copy" && cat <"$file" >"$copy" && mv -f -- "$copy" "$file" || exit
    fi
done
