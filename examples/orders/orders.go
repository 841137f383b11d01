// Package orders keeps customers' orders in a SQL database.
package orders

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// Schema creates the table that a Store needs.
const Schema = `CREATE TABLE orders (
	id       INTEGER PRIMARY KEY,
	customer TEXT NOT NULL,
	cents    INTEGER NOT NULL CHECK (cents > 0)
)`

// ErrNotFound means that a customer has no such order.
var ErrNotFound = errors.New("no such order")

// A Store reads and writes orders over one connection.
type Store struct{ Conn *sql.Conn }

// Place adds an order and returns its number.
func (s Store) Place(ctx context.Context, customer string, cents int) (int64, error) {
	result, err := s.Conn.ExecContext(ctx, `INSERT INTO orders (customer, cents) VALUES (?, ?)`, customer, cents)
	if err != nil {
		return 0, fmt.Errorf("placing an order: %w", err)
	}
	return result.LastInsertId()
}

// Cancel removes one of a customer's orders.
func (s Store) Cancel(ctx context.Context, customer string, id int64) error {
	err := s.Conn.QueryRowContext(ctx, `DELETE FROM orders WHERE customer = ? AND id = ? RETURNING id`, customer, id).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

// Forget removes all of a customer's orders.
func (s Store) Forget(ctx context.Context, customer string) error {
	_, err := s.Conn.ExecContext(ctx, `DELETE FROM orders WHERE customer = ?`, customer)
	return err
}

// Total returns what a customer owes, in cents.
func (s Store) Total(ctx context.Context, customer string) (cents int, err error) {
	err = s.Conn.QueryRowContext(ctx, `SELECT COALESCE(SUM(cents), 0) FROM orders WHERE customer = ?`, customer).Scan(&cents)
	return cents, err
}
