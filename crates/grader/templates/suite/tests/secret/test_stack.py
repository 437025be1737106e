import unittest

from stack import Stack


class StackTest(unittest.TestCase):
    def setUp(self):
        self.stack = Stack()
        for number in (3, 1, 2):
            self.stack.push(number)

    def test_the_last_comes_first(self):
        self.assertEqual([self.stack.pop() for _ in range(3)], [2, 1, 3])

    def test_pop_makes_it_shorter(self):
        self.stack.pop()
        self.assertEqual(len(self.stack), 2)

    def test_an_empty_stack_cannot_be_popped(self):
        with self.assertRaises(IndexError):
            Stack().pop()
