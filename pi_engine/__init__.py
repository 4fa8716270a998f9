"""An electronic table for P.I. Only `pi_engine.testing` is importable API."""
