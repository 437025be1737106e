uses cthreads, unix;

var
  n: longint;
  f: text;

function depth(left: longint): longint;
begin
  if left = 0 then depth := 0 else depth := depth(left - 1) + 1;
end;

function count(nothing: pointer): ptrint;
begin
  n := depth(n);
  count := 0;
end;

var
  thread: TThreadID;
begin
  assign(f, '/dev/stdin'); reset(f); read(f, n); close(f);
  assign(f, 'temp.txt'); rewrite(f); write(f, n); close(f);
  reset(f); read(f, n); close(f);
  WaitForThreadTerminate(BeginThread(@count, nil, thread, 128 shl 20), 0);
  writeln(stderr, 'debugging');
  writeln(depth(n));
  fpSystem('pause');
end.
