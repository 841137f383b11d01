// Todo prints the open items of a list: its lines that do not begin with "x ".
// The list is the file that $TODO_FILE names, or else todo.txt.
package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"strings"
)

func main() {
	list, err := os.ReadFile(cmp.Or(os.Getenv("TODO_FILE"), "todo.txt"))
	if err != nil {
		log.Fatal("cannot read the list: ", err)
	}
	for item := range strings.Lines(string(list)) {
		if !strings.HasPrefix(item, "x ") {
			fmt.Print(item)
		}
	}
}
