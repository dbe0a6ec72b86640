package demo

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// sendAsBot makes a request of the stand-in with the bot's token.
func sendAsBot(t *testing.T, sim *discordsim.Sim, method, path, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, sim.APIURL()+"/v10"+path, strings.NewReader(body))
	must(t, err)
	request.Header = http.Header{
		"Authorization": {"Bot " + sim.Token()}, "Content-Type": {"application/json"}, "User-Agent": {"DiscordBot (demo, 1)"},
	}
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		t.Fatalf("%s %s: %s, %v", method, path, response.Status, sim.Violations())
	}
}

func uploadEmoji(t *testing.T, sim *discordsim.Sim, name string) discordsim.ID {
	t.Helper()
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 128, 128))))
	sendAsBot(t, sim, http.MethodPost, fmt.Sprintf("/applications/%s/emojis", sim.Bot().ID),
		fmt.Sprintf(`{"name":%q,"image":"data:image/png;base64,%s"}`, name, base64.StdEncoding.EncodeToString(picture.Bytes())))
	all := sim.Emoji()
	return all[slices.IndexFunc(all, func(e discordsim.ApplicationEmoji) bool { return e.Name == name })].ID
}

func TestOnlyTheManagerIsOfferedAManagersCommand(t *testing.T) {
	t.Parallel()
	w := startWorld(t)
	sendAsBot(t, w.sim, http.MethodPut, fmt.Sprintf("/applications/%s/commands", w.sim.Bot().ID),
		`[{"name":"rule","description":"For managers","default_member_permissions":"32","contexts":[0],"integration_types":[0]}]`)
	for i, player := range w.players {
		s := seat{player, w.games}
		_, err := w.readCommand(s, "/rule", nil)
		if offered, manager := len(w.view(s).Commands) == 1, i == 0; offered != manager || (err == nil) != manager {
			t.Errorf("%s: offered is %t, and typing it gave %v", player.Name, offered, err)
		}
	}
}

func drawAPost(p page) {
	w := startWorld(p.t)
	server := httptest.NewServer(guard("", w.routes()))
	p.t.Cleanup(server.Close)
	sendAsBot(p.t, w.sim, http.MethodPost, fmt.Sprintf("/channels/%s/messages", w.daily.ID), fmt.Sprintf(`{
		"content": "<@&%[2]s> <:trial:%[1]s> in <#%[3]s>", "allowed_mentions": {"roles": ["%[2]s"]},
		"components": [
			{"type": 1, "components": [{"type": 2, "style": 5, "url": "https://board.test/#a", "label": "Go", "emoji": {"id": "%[1]s", "name": "trial"}}]},
			{"type": 1, "components": [{"type": 3, "custom_id": "s", "options": [{"label": "A", "value": "a", "emoji": {"id": "%[1]s", "name": "trial"}}]}]},
			{"type": 1, "components": [{"type": 8, "custom_id": "c", "default_values": [{"id": "%[3]s", "type": "channel"}]}]},
			{"type": 1, "components": [{"type": 6, "custom_id": "r", "placeholder": "Role"}]}
		]}`, uploadEmoji(p.t, w.sim, "trial"), w.sim.Roles(w.games)[1].ID, w.games.ID))
	p.do(chromedp.Navigate(server.URL + "?language=en-US&channel=daily&player=2"))

	p.see(".pinged .mention", "@Sweepers")
	p.see(".mention", "#games")
	p.see(`a.button[href="https://board.test/#a"][target=_blank]`, "Go")
	p.click(".menu[name=s]", "")
	await[bool](p, `() => [".markdown", "a.button", "[role=option]"].every((where) => {
		const emoji = document.querySelector(where + " img.emoji");
		return emoji?.naturalWidth === 128 && emoji.width >= 20 && emoji.width <= 22;
	})`)
	p.do(chromedp.MouseClickXY(180, 100))
	for i, pick := range [][2]string{{"# games", "# daily"}, {"Role", "@Early birds"}} {
		p.click(".menu", pick[0])
		p.click("[role=option]", pick[1])
		// The bot answers a control that it does not know in private.
		await[bool](p, `(count) => document.querySelectorAll(".private").length === count`, i+1)
	}
}

func prefillAForm(p page) {
	got := script[string](p, `
		const { openForm } = await import("./js/form.js");
		openForm({ title: "t", components: [{ label: "l", component: { custom_id: "a", value: "c3 d4" } }] });
		return document.querySelector("dialog input").value;`)
	if got != "c3 d4" {
		p.t.Errorf("the field holds %q", got)
	}
	p.click("dialog .button", "Cancel")
}
