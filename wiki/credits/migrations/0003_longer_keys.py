from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('wiki_credits', '0002_append_only'),
    ]

    operations = [
        migrations.AlterField(
            model_name='bid',
            name='keyword',
            field=models.CharField(max_length=120),
        ),
    ]
