// Package manual holds only tests. They check the README and the pages under docs
// against the tree: their links, and the paths that they name.
package manual
