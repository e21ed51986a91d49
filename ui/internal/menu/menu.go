// Package menu is the first screen, and the lobby.
package menu

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/lettering"
	"github.com/sshtris/sshtris/ui/internal/medals"
	"github.com/sshtris/sshtris/ui/internal/news"
	"github.com/sshtris/sshtris/ui/internal/review"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// tipGames is how many games a player is shown the tip for. The help keeps it.
const tipGames = 3

// statusFresh is how old the count of people on the menu can be, after a key.
const statusFresh = time.Second

// listRows is how many of a section's choices show at once.
const listRows = 8

// The widths of the list and of what is said beside it, and of a list that stands alone.
const listWidth, aboutWidth, loneWidth = 30, 42, shell.MinWidth

// inList is the menu's lead while the cursor is in the list.
const inList = -1

// menu leads with the one thing to do now. Under that is one section of the rest.
type menu struct {
	app     *shell.App
	lead    int // which of the leads has the cursor, or inList
	section int
	list    shell.List
	played  bool      // a game has just been chosen from the list, and may come back suspended
	asked   time.Time // for a fresh Status
	logo    logo
	tip     tip
	offer   offer
	catchUp review.CatchUp
}

// A logo is kept from one key to the next, since it is slow to draw.
type logo struct {
	theme         *theme.Theme
	width, height int
	rows          []string
}

// fit returns the logo, centred.
func (l *logo) fit(t *theme.Theme, width, height int) []string {
	if l.theme != t || l.width != width || l.height != height {
		*l = logo{t, width, height, slices.Clip(typeset.CentreAll(width, lettering.Logo(t, width, height)))}
	}
	return l.rows
}

// New returns the menu.
func New(a *shell.App) shell.Screen { return &menu{app: a} }

// An offer is what the menu has to choose from. It is kept while the cursor moves,
// and for no longer than the Status that it was made from is fresh.
type offer struct {
	status         *wire.Status
	section, style int
	top, listed    []choice
	justLeft       bool
}

// settle returns the leads and the section's choices, and keeps the cursor on one of them.
func (m *menu) settle() (top, listed []choice) {
	a, o := m.app, &m.offer
	if o.status != a.Status || o.section != m.section || o.style != a.StyleVersion {
		*o = offer{status: a.Status, section: m.section, style: a.StyleVersion, listed: sections[m.section].choices(a)}
		o.top, o.justLeft = leads(a)
	}
	if m.played && o.justLeft {
		m.lead = 0
	}
	m.lead = min(m.lead, len(o.top)-1)
	return o.top, o.listed
}

func (m *menu) Update(msg tea.Msg) {
	key := shell.Pressed(msg)
	if now := time.Now(); now.Sub(m.asked) >= statusFresh { // The arcade does not say when people come and go.
		m.asked = now
		m.app.Send(&wire.ReadStatus{})
	}
	m.tip.update(m.app, key)
	defer m.reviewRecentGames(msg) // The key may bring up the Learn section.
	if key == "" {
		return
	}
	top, listed := m.settle()
	m.played = false
	switch by, row := shell.Sideways(key), &m.list.Cursor; {
	case by != 0 && m.lead != inList && m.lead+by >= 0 && m.lead+by < len(top):
		m.lead += by
	case by != 0: // Past the last lead, the same key goes on to the sections.
		m.lead, m.section = inList, shell.Cycle(m.section, by, len(sections))
		m.list.Clamp(len(sections[m.section].choices(m.app)))
	case key == "down" && m.lead != inList:
		m.lead, *row = inList, 0
	case key == "down":
		*row = shell.Cycle(*row, 1, len(listed))
	case key == "up" && m.lead != inList:
		m.lead, *row = inList, len(listed)-1
	case key == "up" && *row == 0:
		m.lead = 0
	case key == "up":
		*row--
	case key == "enter" && m.lead != inList:
		top[m.lead].do()
		m.lead, m.offer = 0, offer{} // A guest's progress changes with no new Status.
	case key == "enter":
		listed[*row].do()
		m.played, m.offer = m.section == soloSection, offer{}
	case optionSteps[key] != 0:
		m.stepOption(m.chosen(top, listed).option, optionSteps[key])
	case key == "?":
		m.app.Navigate(key)
	case key == "q" && msg.(tea.KeyPressMsg).Code != tea.KeyEscape:
		m.app.Quit()
	default:
		m.pressSocial(key)
	}
}

// optionSteps has how far each key moves the option of the chosen mode.
var optionSteps = map[string]int{"-": -1, "+": 1, "=": 1}

func (m *menu) stepOption(option *catalog.Option, by int) {
	if option != nil {
		m.app.ChangeSettings(func(s *catalog.Settings) { option.Step(s, by) })
		m.offer = offer{}
	}
}

// chosen returns the choice under the cursor.
func (m *menu) chosen(top, listed []choice) choice {
	if m.lead != inList {
		return top[m.lead]
	}
	return listed[m.list.Cursor]
}

func (m *menu) NextTick() time.Time {
	if m.section == learnSection {
		return shell.Earliest(m.tip.readAt, m.catchUp.NextTick())
	}
	return m.tip.readAt
}

func (m *menu) View() shell.View {
	a, t := m.app, m.app.Theme
	width, height := a.PageSize()
	top, listed := m.settle()
	chosen := m.chosen(top, listed)

	greeting := append(typeset.Optional(width, &t.Accent, a.Config.Name), m.greeting(width)...)
	motd, tip := typeset.Optional(width, &t.Gold, a.Status.MOTD), m.tip.rows(a, width)
	var panes, about []string
	cardWidth := loneWidth
	if width >= listWidth+aboutWidth {
		cardWidth, panes = listWidth+aboutWidth, typeset.SplitLines(m.listBox(listed, listWidth))
		// The boxes are level already, and Beside would measure every row again.
		margin := strings.Repeat(" ", (width-cardWidth)/2)
		for i, row := range typeset.SplitLines(m.aboutBox(chosen)) {
			panes[i] = margin + panes[i] + row
		}
	} else {
		const aboutRows = 3
		panes = typeset.Indent((width-cardWidth)/2, typeset.SplitLines(m.listBox(listed, loneWidth)))
		about = typeset.Exactly(aboutRows, slices.Concat(typeset.Wrap(width, chosen.about), typeset.Optional(width, &t.Dim, cmp.Or(chosen.more, m.nextMedal(chosen)))))
	}
	// In a small window the tip, which comes only once, goes before these.
	if len(tip) > 0 && len(greeting)+len(motd)+1+len(panes)+len(about)+len(tip) >= height {
		about, motd = nil, nil
	}
	// News and what is happening now go before the description.
	room := max(height-len(greeting)-len(motd)-1-len(panes)-len(tip), 0)
	social, socialHints := m.socialRows(width)
	social = social[:min(len(social), room)]
	if left := room - len(social); left < len(about) {
		// The rows stay, so that the menu holds still, but a sentence is never cut.
		if about = typeset.Wrap(width, chosen.about); len(about) > left {
			about = nil
		}
		about = typeset.Exactly(left, about)
	}
	lower := slices.Concat(about, tip, social)

	// What room is left goes to the advice, the lead's border, the logo and blank rows, in that order.
	spare := height - len(greeting) - len(motd) - 1 - len(panes) - len(lower)
	if advice := typeset.Optional(width, &t.Dim, m.advice()); len(advice) <= spare && len(tip) == 0 {
		lower, spare = append(lower, advice...), spare-len(advice)
	}
	card := m.card(top, cardWidth, spare >= 2)
	spare -= len(card) - 1
	logo := m.logo.fit(t, width, spare)
	if spare -= len(logo); spare > 0 {
		logo, spare = append(logo, ""), spare-1
	}
	if spare > 0 && len(motd) == 0 {
		motd = []string{""}
	}
	view := a.Page(m.hints(), slices.Concat(logo, typeset.CentreAll(width, slices.Concat(greeting, motd, card)), panes, typeset.CentreAll(width, lower))...)
	view.BodyHints = socialHints
	return view
}

func (m *menu) hints() string {
	hints := []shell.Hint{shell.Key("↑ ↓ ← →", "choose"), shell.Key("enter", "go")}
	if len(m.app.News.Items) > 0 {
		hints = append(hints, news.Hint)
	}
	return m.app.Hints(append(hints, shell.HelpHint, shell.Key("q", "quit"))...)
}

func (m *menu) greeting(width int) []string {
	a, t := m.app, m.app.Theme
	hello, online := t.Dim.Render("Hello, ")+t.Strong.Render(a.Player().Name), fmt.Sprint(max(a.Status.Online, 1), " online")
	if a.Config.NoServer {
		online = "offline"
	}
	wide, narrow := t.Dim.Render("  ·  "), t.Dim.Render(" · ")
	online = t.Dim.Render(online)
	if days := catalog.Streak(a.Player()); days > 0 {
		streak := t.Gold.Render(catalog.StreakWords(days))
		return []string{typeset.Fitting(width, hello+wide+streak+wide+online, hello+narrow+streak+narrow+online, hello+narrow+streak)}
	}
	return []string{typeset.Fitting(width, hello+wide+online, hello+narrow+online)}
}

// card shows one of the leads, in three rows if it has a border, and otherwise in one.
func (m *menu) card(top []choice, width int, bordered bool) []string {
	a, t, shown := m.app, m.app.Theme, max(m.lead, 0)
	lead, title, count := top[shown], t.Gold.Render("UP NEXT"), ""
	if len(top) > 1 {
		count = fmt.Sprintf("‹ %d of %d ›", shown+1, len(top))
		title += "  " + t.Dim.Render(count)
	}
	if !bordered {
		lead.aside = cmp.Or(count, lead.aside)
	}
	row := a.Row(typeset.Spread(width-5, t.Gold.Render(lead.label), t.Dim.Render(lead.aside))+" ", width-2, m.lead != inList)
	if !bordered {
		return []string{row}
	}
	return typeset.SplitLines(t.Box(title, width, 3, row))
}

func (m *menu) listBox(listed []choice, width int) string {
	a, t := m.app, m.app.Theme
	rows := make([]string, len(listed))
	for i, c := range listed {
		aside := c.aside
		if aside != "" {
			aside = t.Dim.Render(aside)
		}
		if c.medals != nil {
			aside += " " + medals.Pips(t, catalog.MedalOf(a.Player(), *c.medals))
		}
		rows[i] = typeset.Spread(width-5, c.label, aside)
	}
	titles := make([]string, len(sections))
	for i, s := range sections {
		titles[i] = s.title
	}
	return t.Box(a.PaneTitles(titles, m.section), width, listRows+2, m.list.Lines(a, rows, width-2, listRows, m.lead == inList)...)
}

// aboutBox describes a choice, above its medals.
func (m *menu) aboutBox(c choice) string {
	t := m.app.Theme
	lines := slices.Concat(typeset.Wrap(medals.LadderWidth, c.about), typeset.Optional(medals.LadderWidth, &t.Dim, c.more))
	title := c.label
	if c.medals != nil {
		title = c.medals.Title()
		ladder := medals.Ladder(t, *c.medals, catalog.MedalOf(m.app.Player(), *c.medals))
		if unit := catalog.MedalUnit(*c.medals); unit != "" {
			ladder = append(ladder, "  "+t.Dim.Render(unit))
		}
		lines = append(typeset.Exactly(listRows-len(ladder), lines), ladder...)
	}
	return t.Box(strings.ToUpper(title), aboutWidth, listRows+2, typeset.Indent(1, lines)...)
}

func (m *menu) nextMedal(c choice) string {
	if c.medals == nil {
		return ""
	}
	if held := catalog.MedalOf(m.app.Player(), *c.medals); held < catalog.Platinum {
		return "Next medal: " + (held + 1).Target(*c.medals) + "."
	}
	return ""
}

func (m *menu) advice() string {
	switch a := m.app; {
	case a.Status.Guest():
		return typeset.GuestAdvice
	case a.Config.KeyDelay && a.Player().Games < tipGames:
		return typeset.KeyDelayTip
	default:
		return ""
	}
}
