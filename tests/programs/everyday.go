package main

import (
	"fmt"
	"os"
	"os/exec"
)

func depth(left int) int {
	if left == 0 {
		return 0
	}
	return depth(left-1) + 1
}

func main() {
	text, _ := os.ReadFile("/dev/stdin")
	os.WriteFile("temp.txt", text, 0o600)
	temp, _ := os.Open("temp.txt")
	var n int
	fmt.Fscan(temp, &n)
	done := make(chan int)
	go func() { done <- depth(n) }()
	fmt.Fprintln(os.Stderr, "debugging")
	fmt.Println(<-done)
	exec.Command("sh", "-c", "pause").Run()
}
