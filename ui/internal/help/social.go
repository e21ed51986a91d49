package help

// friends explains races, news and chat.
func (h *help) friends(text *helpText) {
	const column = 11
	text.entry(column, "Race", "Press g on a game in any list, a replay or a result to play the same pieces against that game's ghost. A race is never ranked.")
	text.entry(column, "Ghost", "The Sprint ghost setting puts a ghost beside a ranked Sprint: your best, or the next player above you.")
	if h.app.Config.NoServer {
		return
	}
	text.entry(column, "Send", "Press s in place of g to send the race to a player, or to get a line to paste. Your first result against someone's game joins your head-to-head tally with them, as rated duels do.")
	text.entry(column, "News", "The menu says who beat your record, sent you a race or raced your ghost. Press g to race that game, or n for the whole list.")
	text.entry(column, "Challenge", "Press d on someone in the lobby. They hear of it once they are out of their game, and accept with d.")
	text.entry(column, "Chat", "Press c in the lobby or in a room. Type /mute NAME to hide one person, /unmute NAME to undo that, or /hide to hide all chat.")
}
