"""The rules of P.I.: pure values and functions that import no other part of the project."""
