package sharing

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/reach"
)

// findOrder looks for a sign that a test relies on an earlier one. No run could
// show that for sure: on its own, such a test may pass while it checks less.
func findOrder(c *code) *Finding {
	o := order{c}
	if finding := o.numbered(); finding != nil {
		return finding
	}
	type thing struct {
		reach.Target
		key string
	}
	seen := map[thing]bool{}
	for _, d := range c.Deeds(o.outlastsTest) {
		if !seen[thing{d.Target, d.Key}] {
			if finding := o.through(d); finding != nil {
				return finding
			}
		}
		seen[thing{d.Target, d.Key}] = true
	}
	return o.throughServer()
}

type order struct{ *code }

var numberedName = regexp.MustCompile(`^Test_?\d|Step_?\d`)

func (o order) numbered() *Finding {
	i := slices.IndexFunc(o.tests, func(test *reach.Func) bool { return numberedName.MatchString(test.Name) })
	if i < 0 || len(o.tests) < 2 {
		return nil
	}
	return &Finding{o.tests[i].Pos(), "the name of " + o.tests[i].Name + " gives it a place in an order", "if no test needs an earlier one, take the numbers out of the names"}
}

func (o order) outlastsTest(d *reach.Deed) bool {
	return d.InTestCode() && (o.isCommon(d) || d.Kind == reach.UseGlobal || d.Kind == reach.UseEnv || d.Kind == reach.UseFile)
}

// through looks for an order by way of the target of d.
func (o order) through(d *reach.Deed) *Finding {
	routes := func(match func(*reach.Deed) bool, avoid reach.Mode) reach.Routes {
		return o.Routes(o.DeedsOn(d.Target, func(other *reach.Deed) bool { return (other.Key == d.Key || other.Key == "") && match(other) }), avoid)
	}
	looks := routes(isLook, reach.Deep)
	changes := routes(func(d *reach.Deed) bool {
		return d.Changes() && (d.Kind != reach.UseField || o.isWhole(d) || !assigns(d))
	}, reach.Unsure)
	if changes.First(o.hooks) != nil {
		return nil // Each test starts afresh.
	}
	sets, resets := routes(replaces, reach.Unsure|reach.Late), routes(replaces, reach.Unsure)
	writes := reach.Routes{}
	if o.isDirectory(d) {
		writes = o.to(reach.Unsure, reach.WriteFile, reach.Command)
	}
	changer := slices.IndexFunc(o.tests, func(test *reach.Func) bool {
		return changes[test] != nil && (resets[test] == nil || !resets[test].Late) || writes[test] != nil && looks[test] != nil
	})
	if changer < 0 {
		return nil
	}
	for _, test := range o.tests[changer+1:] {
		if look := cmp.Or(looks[test], looks.First(o.before)); look != nil && (sets[test] == nil || looks[test] != nil && look.Pos < sets[test].Pos) {
			return relies(look, d.Target.Name, o.tests[changer])
		}
	}
	if look := o.lastLook(d.Target); look != nil {
		return relies(look, d.Target.Name, o.tests[changer])
	}
	if d.Kind != reach.UseGlobal {
		return nil
	}
	for _, b := range o.binaries {
		if look := b.lookedAt(d.Target, o.DeedsOn(d.Target, anyDeed)); look != nil {
			return relies(look, d.Target.Name, o.tests[changer])
		}
	}
	return nil
}

// replaces reports whether d gives all of its target a new value. To change a part of a
// map or an object later does not undo what came before.
func replaces(d *reach.Deed) bool { return assigns(d) || d.Changes() && d.Var == nil && !d.Whole }

// isLook reports whether d may learn something of its target. To hand that to
// the code under test is not to look at it.
func isLook(d *reach.Deed) bool {
	return d.Access < reach.Handed || d.Access == reach.Handed && !d.Passed
}

// lastLook returns a look at target that follows all tests, or nil.
func (o order) lastLook(target reach.Target) *reach.Route {
	looks := o.Routes(o.DeedsOn(target, func(d *reach.Deed) bool { return d.Access <= reach.Asked }), reach.Deep)
	for _, fn := range o.setup {
		if look := looks[fn]; look != nil && (model.HookNamed(fn.Name).Teardown || look.Late && fn.Name != "SetupSuite") {
			return look
		}
	}
	return nil
}

// throughServer takes a request such as a POST to change a server that all tests
// have, and a later test that uses anything from the setup to look at that server.
func (o order) throughServer() *Finding {
	if o.to(reach.Unsure, reach.Serve).First(o.setup) == nil {
		return nil
	}
	posts := o.to(reach.Deep, reach.Post)
	uses := o.Routes(o.Deeds(func(d *reach.Deed) bool {
		return d.InTestCode() && (o.isCommon(d) || d.Kind == reach.UseGlobal && o.isSetUp(d.Target))
	}), reach.Deep)
	changer := slices.IndexFunc(o.tests, func(test *reach.Func) bool { return posts[test] != nil && uses[test] != nil })
	if look := uses.First(o.tests[changer+1:]); changer >= 0 && look != nil && posts.First(o.hooks) == nil {
		return relies(look, "the suite's server", o.tests[changer])
	}
	return nil
}

func relies(look *reach.Route, what string, changer *reach.Func) *Finding {
	return &Finding{look.Pos, fmt.Sprintf("%s looks at %s, which %s leaves changed", look.From.Name, what, changer.Name), "let each test set up what it needs, and check its own results"}
}
