package stack

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUserCodeUnderEachWayToNameFiles(t *testing.T) {
	defer func(dir string) { standardDir = dir }(standardDir)
	for _, test := range []struct {
		standardDir, file, function string
		user                        bool
	}{
		{"/go/src", "/go/src/strings/strings.go", "strings.Repeat", false},
		{"/go/src", "/home/shop/cart.go", "shop.Add", true},
		// -trimpath
		{".", "net/http/server.go", "net/http.(*Server).Serve", false},
		{".", "example.com/shop/cart.go", "example.com/shop.Add", true},
		{".", "example.com/cart.go", "example%2ecom.Add", true},
		// Bazel
		{"src", "src/strings/strings.go", "strings.Repeat", false},
		{"src", "src/vendor/golang.org/x/net/idna/idna.go", "vendor/golang.org/x/net/idna.ToASCII", false},
		{"src", "src/shop/cart.go", "example.com/shop.Add", true},
		{"src", "src/shop/cart_test.go", "shop.(*Suite).TestAdd", true},
		{"src", "shop/cart.go", "shop.Add", true},
	} {
		standardDir = test.standardDir
		assert.Equal(t, test.user, isUser(runtime.Frame{File: test.file, Function: test.function}), "%+v", test)
	}
}
