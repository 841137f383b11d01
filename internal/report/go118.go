//go:build !go1.27

package report

const marksErrors = false
