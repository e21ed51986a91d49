package game

// Continues reports whether a recording is the same game as an earlier one, played
// at least as far. It compares their inputs without playing them. Once Zen has
// begun another recording they have none in common, and the later one continues.
func (rec Recording) Continues(earlier Recording) bool {
	stage, inputs, err := rec.open()
	earlierStage, earlierInputs, earlierErr := earlier.open()
	if err != nil || earlierErr != nil || stage.setup != earlierStage.setup {
		return false
	}
	if stage.now != earlierStage.now {
		return stage.now > earlierStage.now
	}
	for {
		in, earlierIn := inputs.input(), earlierInputs.input()
		switch {
		case inputs.failed || earlierInputs.failed:
			return false
		case earlierIn.action == endMarker:
			return in.at >= earlierIn.at
		case in != earlierIn:
			return false
		}
	}
}
