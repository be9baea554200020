"""Alembic's entry point. `schema.upgrade` runs it, inside its own connection and transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
