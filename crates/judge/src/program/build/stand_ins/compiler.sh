#!/bin/sh
# Stands in for the compiler $1. It adds ROOKERY_FLAGS, and ROOKERY_LINK where a program is linked.
set -f
real=$1 out=a.out last='' has_input='' links=yes is_program=yes
shift
for word do
    shift
    [ "$last" = -o ] && out=$word
    last=$word
    case $word in
    -c | -E | -S | -M | -MM | -r | -fsyntax-only) links= ;;
    -shared) is_program= ;;
    -o?*) out=${word#-o} ;;
    -s | -static | -static-pie | -Wl,-s | -Wl,--strip-all) [ -n "$ROOKERY_FLAGS" ] && continue ;;
    -?* | *.h | *.hh | *.hpp | *.gch) ;;
    *) has_input=yes ;;
    esac
    set -- "$@" "$word"
done
# shellcheck disable=SC2086 # each flag is a word
[ -n "$has_input" ] && set -- "$@" $ROOKERY_FLAGS
if [ -z "$links" ] || [ -z "$has_input" ]; then
    exec "$real" "$@"
fi
if [ -n "$is_program" ] && [ -n "$ROOKERY_LINK" ]; then
    # `main` may lie in a library, which is searched before the wrapper asks for it.
    set -- -Wl,-u,main "$@" -x none "$ROOKERY_LINK" \
        -Wl,--wrap=main,--wrap=exit,--wrap=_exit,--wrap=_Exit,--wrap=quick_exit,--wrap=mmap
fi
"$real" "$@" || exit
exec "${0%/*}/chmod" +x "$out"
