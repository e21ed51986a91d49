package cli

import (
	"runtime/debug"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestEveryBuildHasAVersion(t *testing.T) {
	const pseudo = "v0.0.0-20260304120000-55e94b2c0ffe"
	revision, modified := debug.BuildSetting{Key: "vcs.revision", Value: "55e94b2c0ffee"}, debug.BuildSetting{Key: "vcs.modified", Value: "true"}
	build := func(module string, settings ...debug.BuildSetting) *debug.BuildInfo {
		return &debug.BuildInfo{Main: debug.Module{Version: module}, Settings: settings}
	}
	expect.Equal(t, "given one", versionOf("v9", build(pseudo, revision)), "v9")
	expect.Equal(t, "at the tag", versionOf("", build(release, revision)), release)
	expect.Equal(t, "by go install", versionOf("", build(pseudo)), pseudo)
	expect.Equal(t, "in a clone", versionOf("", build(pseudo, revision)), release+"+55e94b2")
	expect.Equal(t, "with changes", versionOf("", build(pseudo+"+dirty", revision, modified)), release+"+55e94b2.dirty")
	expect.Equal(t, "by go run", versionOf("", build("(devel)")), release+"+source")
}
