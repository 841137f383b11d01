package plan_test

import "testing"

const bell = `
	type ringer interface{ ring() }
	type door struct{ bell ringer }
	var house []*door
	type S struct { suite.Suite; door *door; rings int }
	func (s *S) ring() { s.rings++ }
	`

func TestDouble(t *testing.T) {
	checkMoves(t, []moveCase{
		{"in a field", "moves", bell + `
			func (s *S) SetupTest() { s.rings, s.door = 0, &door{bell: s} }
			func (s *S) TestA() { s.door.bell.ring(); s.NotNil(s.door) }
			func (s *S) TestB() { s.Zero(s.rings) }`},
		{"through a constructor", "moves", bell + `
			func newDoor(b ringer) *door { return &door{b} }
			func (s *S) TestA() { d := newDoor(s); d.bell.ring() }`},
		{"counting for later tests", "moves with G{rings}", bell + `
			func (s *S) TestA() { d := door{s}; d.bell.ring() }
			func (s *S) TestB() { s.Equal(1, s.rings) }`},
		{"reading what SetupSuite set", "moves with Inherit", bell + `
			func (s *S) SetupSuite() { s.rings = 5 }
			func (s *S) TestA() { d := door{s}; d.bell.ring() }`},
		{"asserting during a subtest", "left: may run during a later subtest", bell + `
			func (s *S) Close() { s.True(true) }
			func (s *S) TestA() { d := door{s}; s.Run("", func() { d.bell.ring() }) }`},
		{"made in SetupSuite", "left: cannot be followed", bell + `
			func (s *S) SetupSuite() { s.door = &door{s} }`},
		{"as any", "left: cannot be followed", bell + `
			func (s *S) TestA() { d := []any{s}; _ = d }`},
		{"field handed on", "left: cannot be followed", bell + `
			func (s *S) TestA() { s.door = &door{s}; house = append(house, s.door) }`},
		{"variable handed on", "left: cannot be followed", bell + `
			func (s *S) TestA() { d := &door{s}; house = append(house, d) }`},
		{"registered by its constructor", "left: cannot be followed", bell + `
			func newDoor(b ringer) *door { house = append(house, &door{b}); return nil }
			func (s *S) TestA() { s.door = newDoor(s) }`},
		{"made with a shared object", "left: cannot be followed", bell + `
			func newDoor(next *door, b ringer) *door { return &door{b} }
			func (s *S) SetupSuite() { s.door = new(door) }
			func (s *S) TestA() { d := newDoor(s.door, s); d.bell.ring() }`},
		{"with a method that the library would hide", "left: this would call the library's Name", deepMethods + `
			type S struct { suite.Suite; outer }
			type tag struct{ of interface{ Name() string } }
			func (s *S) TestA() { x := tag{s}; x.of.Name() }`},
	})
}
