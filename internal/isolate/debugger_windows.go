package isolate

func isDebugged() bool {
	present, _, _ := kernel32.NewProc("IsDebuggerPresent").Call()
	return present != 0
}
