// Package manual holds only tests. They check the README and the pages under docs
// against the tree: their links, the paths that they name, and the figures of limits.md.
package manual
