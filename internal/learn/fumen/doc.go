// Package fumen reads and writes fumen, the text in which players share boards.
// The format is Mihys's, from the editor at fumen.zui.jp. Its details here follow
// knewjade's tetris-fumen.
package fumen
