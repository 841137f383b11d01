//go:build !ci

package testkit

// CI says whether the build tag ci is set, which adds the slow tests.
const CI = false
