// Package code makes the short codes that people pass to each other, for rooms
// and for linking keys, and limits the guessing of them.
package code

import (
	"crypto/rand"
	"strings"
)

// letters has 32 letters, without those that are mistaken for each other.
const letters = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"

// New returns a random code, with five bits to a letter.
func New(length int) string {
	code := make([]byte, length)
	_, _ = rand.Read(code) // it cannot fail
	for i, b := range code {
		code[i] = letters[int(b)%len(letters)]
	}
	return string(code)
}

var separators = strings.NewReplacer("-", "", " ", "")

// Normal returns a typed code as New spells it.
func Normal(typed string) string { return strings.ToUpper(separators.Replace(typed)) }
