//go:build ci && unix

package profile

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// A browser is a tab of Chromium, driven through its DevTools pipe.
type browser struct {
	t        *testing.T
	in       *os.File
	out      *bufio.Reader
	id       int
	session  string
	requests []string // the addresses that the tab has asked for
}

func startBrowser(t *testing.T) *browser {
	cmd := exec.Command("chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--window-size=1200,800", "--remote-debugging-pipe", "--user-data-dir="+t.TempDir())
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	commands, in, err := os.Pipe()
	check(t, err)
	out, replies, err := os.Pipe()
	check(t, err)
	check(t, out.SetReadDeadline(time.Now().Add(5*time.Minute)))
	cmd.ExtraFiles = []*os.File{commands, replies}
	check(t, cmd.Start())
	commands.Close()
	replies.Close()
	t.Cleanup(func() {
		in.Close() // Chromium exits at that.
		_ = cmd.Wait()
		out.Close()
	})
	b := &browser{t: t, in: in, out: bufio.NewReader(out)}
	tab := b.call("Target.createTarget", `{"url":"about:blank"}`).TargetID
	b.session = b.call("Target.attachToTarget", fmt.Sprintf(`{"targetId":%q,"flatten":true}`, tab)).SessionID
	return b
}

// A message has those fields of DevTools' replies and events that the test reads.
type message struct {
	ID     int
	Method string
	Error  json.RawMessage
	Params struct{ Request struct{ URL string } }
	Result result
}

type result struct {
	TargetID, SessionID string
	Result              struct{ Value, Description string }
}

func (b *browser) call(method, params string) result {
	b.t.Helper()
	b.id++
	_, err := fmt.Fprintf(b.in, `{"id":%d,"sessionId":%q,"method":%q,"params":%s}`+"\x00", b.id, b.session, method, params)
	check(b.t, err)
	m := b.await(func(m message) bool { return m.ID == b.id })
	if m.Error != nil {
		b.t.Fatalf("%s: %s", method, m.Error)
	}
	return m.Result
}

func (b *browser) await(match func(message) bool) message {
	b.t.Helper()
	for {
		var m message
		data, err := b.out.ReadBytes(0)
		check(b.t, err)
		check(b.t, json.Unmarshal(data[:len(data)-1], &m))
		if m.Method == "Network.requestWillBeSent" {
			b.requests = append(b.requests, m.Params.Request.URL)
		}
		if match(m) {
			return m
		}
	}
}

// eval returns the value of a script, once the page has been drawn.
func (b *browser) eval(script string) string {
	b.t.Helper()
	script = "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame)).then(() => String(" + script + "))"
	value := b.call("Runtime.evaluate", fmt.Sprintf(`{"expression":%q,"awaitPromise":true}`, script)).Result
	return value.Value + value.Description
}

func (b *browser) want(script, want string) {
	b.t.Helper()
	if got := b.eval(script); got != want {
		b.t.Errorf("%s\ngot  %q\nwant %q", script, got, want)
	}
}

// hover moves the mouse over a row.
func (b *browser) hover(row string) {
	b.eval(row + `.scrollIntoView({block: "center"})`)
	b.call("Input.dispatchMouseEvent", `{"type":"mouseMoved","x":600,"y":`+b.eval(row+".getBoundingClientRect().top + 9")+`}`)
}

func TestPageInBrowser(t *testing.T) {
	page, err := manyTests(10_000).page()
	check(t, err)
	file := filepath.Join(t.TempDir(), "profile.html")
	check(t, os.WriteFile(file, []byte(page), 0o600))
	b := startBrowser(t)
	b.call("Network.enable", "{}")
	b.call("Page.enable", "{}")
	b.call("Page.navigate", fmt.Sprintf(`{"url":%q}`, "file://"+file))
	for b.eval("location.protocol + document.readyState") != "file:complete" && !t.Failed() {
		time.Sleep(100 * time.Millisecond)
	}
	b.eval(`window.rows = document.querySelectorAll(".row")`)

	b.want(`rows.length`, "10001")
	b.want(`document.querySelector(".findings").getBoundingClientRect().bottom < rows[0].getBoundingClientRect().top`, "true")
	b.want(`document.querySelector(".findings th").textContent`, "saves 5.00 s")
	b.want(`rows[0].querySelector("i").offsetWidth == rows[0].querySelector(".track").offsetWidth`, "true")
	b.want(`[1, 2].map(i => getComputedStyle(rows[i].querySelector("i")).boxShadow != "none")`, "true,false") // failed, passed
	b.want(`[0, 2].map(i => getComputedStyle(rows[i].querySelector("i")).backgroundColor).reduce((a, b) => a != b)`, "true")

	b.hover("rows[1]")
	b.want(`tip.checkVisibility() && tip.innerText`, "TestMany/"+hostile+"\nfail, from 0.00 s to 0.00 s\nbody: 0.001 s")
	b.want(`rows[1].querySelector(".name").textContent`, hostile)
	b.want(`document.images.length + document.title`, "0parasuite profile")

	// Only the rows near the screen are laid out.
	const drawn = `rows[10000].querySelector("i").checkVisibility({contentVisibilityAuto: true})`
	b.want(drawn, "false")
	b.hover("rows[10000]")
	b.want(drawn, "true")
	b.want(`tip.innerText.split("\n")[0]`, "TestMany/row_9999")

	b.eval(`document.getElementById("filter").focus()`)
	b.call("Input.insertText", `{"text":"ROW 777"}`)
	b.want(`[...rows].filter(row => row.checkVisibility()).length`, "11")

	if len(b.requests) != 1 {
		t.Errorf("the tab asked for more than the page: %q", b.requests)
	}
}
