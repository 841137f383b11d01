package settings_test

import (
	"testing"

	testify "github.com/stretchr/testify/suite"

	"github.com/parasuite/parasuite/examples/files/filetest"
	"github.com/parasuite/parasuite/examples/files/settings"
	"github.com/parasuite/parasuite/suite"
)

var _ testify.TestingSuite // has editors offer "run test" on methods

type SettingsSuite struct {
	filetest.Base[SettingsSuite]
}

func TestSettingsSuite(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(SettingsSuite))
}

func (s *SettingsSuite) TestLayouts() {
	for name, text := range map[string]string{"plain": "port=80", "spaces": "\n port = 80 \n", "CRLF": "port=80\r\n"} {
		s.Run(name, func(s *SettingsSuite) {
			s.Parallel()
			s.Write(text)
			got, err := settings.Load(s.Path)
			s.NoError(err)
			s.Equal(map[string]string{"port": "80"}, got)
		})
	}
}

func (s *SettingsSuite) TestBadLine() {
	s.Write("port=80\nverbose\n")
	_, err := settings.Load(s.Path)
	s.EqualError(err, s.Path+":2: want name=value")
}
