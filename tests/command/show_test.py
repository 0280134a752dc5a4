from xml.etree import ElementTree

from harness import CommandTest


class Show(CommandTest):
    def steps(self, *args):
        """The heading, and each line after it as its words."""
        heading, _, *lines = self.output("show", *args).splitlines()
        return heading, [line.replace("[", " ").replace("]", " ").split() for line in lines]

    def test_a_case_ends_at_the_goal(self):
        heading, steps = self.steps("pancake:4", "2 3 1 4")
        self.assertEqual(heading, "2 moves: F2 F3")
        self.assertEqual(["".join(step[-4:]) for step in steps], ["2314", "3214", "1234"])

    def test_a_target_starts_at_the_goal_and_a_pair_at_its_first_state(self):
        for case, states in (("87654321", ["12345678", "87654321"]),
                             ("23418567 -> 12345678", ["23418567", "12345678"])):
            _, (_, top, bottom) = self.steps("msquare", case)
            clockwise = [top[left:left + 4] + bottom[left:left + 4][::-1] for left in (0, 4)]
            self.assertEqual(["".join(sheet) for sheet in clockwise], states)

    def test_the_picture_has_every_move(self):
        self.output("show", "pancake:4", "2 3 1 4", "--svg", "steps.svg")
        picture = ElementTree.parse(self.folder / "steps.svg").getroot()
        self.assertRegex(" ".join(picture.itertext()), r"(?s)F2.*F3")

    def test_an_impossible_case_is_an_answer_with_no_picture(self):
        printed = self.output("show", "sliding:2x2", "2 1 3 .", "--svg", "steps.svg", "--quiet")
        self.assertEqual((printed, self.files()), ("unreachable\n", []))

    def test_a_bad_case_is_refused(self):
        self.assert_refused(2, "unknown label '9'", "show", "pancake:4", "1 2 3 9")
        self.assert_refused(2, "expected 4 labels", "show", "pancake:4", "1 2")
        self.assert_refused(2, "one case, found 2", "show", "pancake:4", "1234\n4321")
