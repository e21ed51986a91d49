package main

import (
	"os"
	"regexp"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// findIn returns the group of a pattern, which must match a whole line of a file.
func findIn(t *testing.T, file, pattern string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	expect.NoError(t, err)
	match := regexp.MustCompile(`(?m)^` + pattern + `\r?$`).FindSubmatch(text)
	if match == nil {
		t.Fatalf("no line of %s matches %s", file, pattern)
	}
	return string(match[1])
}

// The golang images never fetch another toolchain, so an older one fails the build.
func TestTheBuilderHasTheGoThatTheModuleAsksFor(t *testing.T) {
	expect.Equal(t, "the builder's tag", findIn(t, "Dockerfile", `ARG GO_IMAGE=golang:(\S+)`), findIn(t, "go.mod", `go (\S+)`))
}

// Some hosts look the user up before they start the image.
func TestTheImageKnowsItsUser(t *testing.T) {
	user := findIn(t, "Dockerfile", `USER (\d+):\d+`)
	expect.Equal(t, "in passwd", findIn(t, "Dockerfile", `.*sshtris:x:(\d+):.* > /out/root/etc/passwd.*`), user)
	expect.Equal(t, "in group", findIn(t, "Dockerfile", `.*sshtris:x:(\d+):.* > /out/root/etc/group.*`), findIn(t, "Dockerfile", `USER \d+:(\d+)`))
	expect.Equal(t, "where they go", findIn(t, "Dockerfile", `COPY --from=build /out/root/ (\S+)`), "/")
}
