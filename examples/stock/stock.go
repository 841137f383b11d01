// Package stock keeps count of goods in PostgreSQL.
package stock

import (
	"context"
	"errors"
	"os"

	"github.com/jackc/pgx/v5"
)

// Schema makes the tables of a Store.
const Schema = `CREATE TABLE stock (item text PRIMARY KEY, count integer NOT NULL CHECK (count >= 0))`

// ErrShort says that there is less of an item than was asked for.
var ErrShort = errors.New("not enough in stock")

// A Store has a count for each item.
type Store struct{ Conn *pgx.Conn }

// Open connects to the database whose address is in $STOCK_DATABASE.
func Open(ctx context.Context) (Store, error) {
	address := os.Getenv("STOCK_DATABASE")
	if address == "" {
		return Store{}, errors.New("STOCK_DATABASE is not set")
	}
	conn, err := pgx.Connect(ctx, address)
	return Store{conn}, err
}

// Add adds n of an item.
func (s Store) Add(ctx context.Context, item string, n int) error {
	_, err := s.Conn.Exec(ctx, `INSERT INTO stock VALUES ($1, $2) ON CONFLICT (item) DO UPDATE SET count = stock.count + $2`, item, n)
	return err
}

// Take takes n of an item, or none if there are fewer.
func (s Store) Take(ctx context.Context, item string, n int) error {
	tag, err := s.Conn.Exec(ctx, `UPDATE stock SET count = count - $2 WHERE item = $1 AND count >= $2`, item, n)
	if err == nil && tag.RowsAffected() == 0 {
		return ErrShort
	}
	return err
}

// Total returns the count of all items together.
func (s Store) Total(ctx context.Context) (total int, err error) {
	err = s.Conn.QueryRow(ctx, `SELECT coalesce(sum(count), 0) FROM stock`).Scan(&total)
	return total, err
}

// Below returns the items of which there are fewer than n, in order.
func (s Store) Below(ctx context.Context, n int) ([]string, error) {
	rows, _ := s.Conn.Query(ctx, `SELECT item FROM stock WHERE count < $1 ORDER BY item`, n) // rows has any error
	return pgx.CollectRows(rows, pgx.RowTo[string])
}
