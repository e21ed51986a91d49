package cli

import (
	"runtime/debug"
	"strings"
)

// release is the release that this source is, or will become. Raise it after
// tagging one: the release workflow refuses a tag that differs from it.
const release = "v0.3.0"

// commit is set by the Dockerfile, whose build has too little of the repository for Go to read.
var commit string

// versionOf names a build: the version that it was given or installed at, or else
// release with what is known of the source, such as v0.3.0+55e94b2.dirty.
func versionOf(given string, build *debug.BuildInfo) string {
	if given != "" {
		return given
	}
	if build == nil {
		build = new(debug.BuildInfo)
	}
	source, dirty := commit, ""
	for _, setting := range build.Settings {
		switch {
		case setting.Key == "vcs.revision":
			source = setting.Value
		case setting.Key == "vcs.modified" && setting.Value == "true":
			dirty = ".dirty"
		}
	}
	switch module := build.Main.Version; {
	case module == release, source == "" && strings.HasPrefix(module, "v"):
		return module
	case source == "": // go run, or a copy of the source with no repository
		return release + "+source"
	default:
		return release + "+" + source[:min(len(source), 7)] + dirty
	}
}
