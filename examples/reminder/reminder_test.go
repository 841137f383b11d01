package reminder_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/mock"
	testify "github.com/stretchr/testify/suite"

	"github.com/parasuite/parasuite/examples/reminder"
	"github.com/parasuite/parasuite/suite"
)

type mockMailer struct{ mock.Mock }

func (m *mockMailer) Send(to, subject string) error { return m.Called(to, subject).Error(0) }

// ReminderSuite gives each test, and each row of a table, a mock of its own.
type ReminderSuite struct {
	suite.Basic
	mailer *mockMailer
}

var _ testify.TestingSuite = (*ReminderSuite)(nil) // for editors and linters

func TestReminderSuite(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(ReminderSuite))
}

func (*ReminderSuite) SuiteOptions() suite.Options { return suite.Options{Parallel: true} }

func (s *ReminderSuite) SetupTest() {
	s.mailer = new(mockMailer)
	s.mailer.Test(s.T())
}

func (s *ReminderSuite) TearDownTest() { s.mailer.AssertExpectations(s.T()) }

func (*ReminderSuite) TestSubject() suite.Table {
	type row struct {
		daysLate int
		subject  string
	}
	return suite.Rows(map[string]row{
		"a day late":     {1, "Your bill is overdue"},
		"nearly a month": {29, "Your bill is overdue"},
		"a month late":   {30, "Final notice"},
	}, func(s *ReminderSuite, r row) {
		s.mailer.On("Send", "ann@example.com", r.subject).Return(nil).Once()
		s.NoError(reminder.Remind(s.mailer, reminder.Bill{Customer: "ann@example.com", DaysLate: r.daysLate}))
	})
}

// The mock fails this test if it gets any mail.
func (s *ReminderSuite) TestNotYetOverdue() {
	s.NoError(reminder.Remind(s.mailer, reminder.Bill{Customer: "ann@example.com"}))
}

func (s *ReminderSuite) TestMailerFails() {
	full := errors.New("the mailbox is full")
	s.mailer.On("Send", mock.Anything, mock.Anything).Return(full)
	s.ErrorIs(reminder.Remind(s.mailer, reminder.Bill{Customer: "ann@example.com", DaysLate: 1}), full)
}
