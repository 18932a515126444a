class Person:
    def __init__(self, name):
        self.name = name
        self.friends = []


people = [Person(name) for name in ("Ann", "Bo", "Cy", "Di")]
for a, b in [(0, 1), (1, 2), (2, 0), (0, 3)]:
    people[a].friends.append(people[b])
seen = {"Ann", "it's"}
ages = {"Ann": 19, (1, 2): None}
print(len(people[0].friends))
