package room

import "strings"

// botNames names a royale's bots, in the order of fillLevels: the gentlest first.
// Each has at most five letters, so that with its prefix it fits under a small well.
var botNames = strings.Fields(`
	Mochi Bean Puff Moss Dozy Pip Tofu Fluff Pudge Nap Snail Sloth Dodo Bumpy
	Oops Mango Toast Lamb Daisy Poppy Wisp Dimly Yawn Muddy Plop Fudge Nudge Bloop
	Kiwi Otter Maple Jelly Crumb Gizmo Pixel Brick Tuba Waldo Pesto Fern Bingo Dizzy
	Scout Tango Rusty Cubby Ziggy Peppy Finch Mason Chip Rivet Bolt Dash Jinx Quill
	Spark Flint Comet Lynx Vixen Rogue Blitz Turbo Ember Sleet Gale Raven Ninja Hawk
	Talon Cobra Storm Onyx Viper Fang Razor Shark Blaze Sabre Quake Havoc Venom Brute
	Wolf Titan Hydra Fury Ogre Grim Dread Bane Chaos Nova Wrath Omega Rex Doom`)
