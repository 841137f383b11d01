// Package reminder writes to customers whose bills are overdue.
package reminder

import "fmt"

// A Mailer sends a message to an address.
type Mailer interface {
	Send(to, subject string) error
}

// A Bill is what one customer owes.
type Bill struct {
	Customer string
	DaysLate int
}

// Remind mails the bill's customer, unless the bill is not yet overdue.
func Remind(m Mailer, bill Bill) error {
	if bill.DaysLate <= 0 {
		return nil
	}
	subject := "Your bill is overdue"
	if bill.DaysLate >= 30 {
		subject = "Final notice"
	}
	if err := m.Send(bill.Customer, subject); err != nil {
		return fmt.Errorf("reminding %s: %w", bill.Customer, err)
	}
	return nil
}
