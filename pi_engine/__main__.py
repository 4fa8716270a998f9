from pi_engine.cli import main

if __name__ == "__main__":
    main(prog_name="pi-table")
