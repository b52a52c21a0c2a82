// Package rules has only tests: those of the rules that hold across packages.
package rules
