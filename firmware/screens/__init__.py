"""The screens: what each button does, and what there is to see. They draw nothing."""
