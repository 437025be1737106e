import unittest

from stack import Stack


class StackTest(unittest.TestCase):
    def test_a_new_stack_is_empty(self):
        self.assertEqual(len(Stack()), 0)

    def test_pop_gives_what_was_pushed(self):
        stack = Stack()
        stack.push("rook")
        self.assertEqual(stack.pop(), "rook")
