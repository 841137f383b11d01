// Package verify holds the tests of the library whose dependencies must not
// reach its users: random suites, other tools, installation and the docs.
package verify
